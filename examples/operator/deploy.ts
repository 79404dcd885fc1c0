// perkind apply -f deploy.ts --value image=IMAGE --app web-apps --wait
import type { RenderContext } from '@perkind/core';
import webApps from './operator.ts';

export default ({ values }: RenderContext) => webApps.objects({ image: values.image });
