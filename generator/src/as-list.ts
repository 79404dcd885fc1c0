import { isList } from '@perkind/core/json';

export const asList = (value: unknown): unknown[] => (isList(value) ? value : []);
