// Takes: deploy NAMESPACE FILE, rollback NAMESPACE, or fail NAMESPACE FILE for a deploy that is rolled back.
import { rejects } from 'node:assert';
import { connect, readManifests } from '@perkind/core';
import { app } from '@perkind/core/app';
import { command, file, namespace } from './input.mjs';

const shop = app(await connect(), { name: 'shop', namespace });
if (command === 'rollback') await shop.rollback();
else if (command === 'deploy') await shop.deploy(await readManifests(file));
else await rejects(shop.deploy(await readManifests(file), { rollbackOnFailure: true }), /Rolled back to revision/);
