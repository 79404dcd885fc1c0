// Each WebApp gets a Deployment, and a Service if it has ports.
import { admission, controller, operator } from '@perkind/core/operator';
import { Deployment } from '@perkind/deployment';
import { Service } from '@perkind/service';
import { WebApp } from './web-app.ts';

const webApps = controller(WebApp, {
  owns: [Deployment, Service],
  concurrency: 8,
  async reconcile({ metadata: { name }, spec: { image, replicas, ports, resources } }, context) {
    const labels = { 'example.com/web-app': name };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image, resources }] } };
    const { changed } = await context.ensure(Deployment, {
      metadata: { name },
      spec: { replicas, selector: { matchLabels: labels }, template },
    });
    if (ports?.length) await context.ensure(Service, { metadata: { name }, spec: { selector: labels, ports } });
    await context.prune();
    await context.setStatus({ conditions: [context.childrenReady()] });
    if (changed) context.event('Normal', 'Deployed', `Rolling out ${image}`);
  },
});

const checks = admission(WebApp, {
  mutate({ spec }) {
    spec.resources ??= { requests: { cpu: '50m', memory: '64Mi' } };
  },
  validate({ spec }, { old, deny, warn }) {
    if (spec.image.endsWith(':latest')) warn('with the tag latest, pods may run different versions');
    if (old && old.spec.replicas > 1 && spec.replicas === 0) deny('spec.replicas', 'scale to 1 before you scale to 0');
  },
});

export default operator({ name: 'web-apps', kinds: [WebApp], controllers: [webApps], webhooks: [checks] });
