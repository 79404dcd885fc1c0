// What a build writes. Its marks are a stored format: by them, a later build knows what it may replace.
const WRITER = 'perkind operator build, format 1';

export const BUNDLE = { name: 'operator.mjs', mark: `// Written by ${WRITER}. Do not edit.` };
export const SOURCE_MAP = { name: `${BUNDLE.name}.map`, mark: `{"x_written_by":"${WRITER}",` };

/** V8 sizes its young generation by the machine's memory, and an operator seldom needs more than the least. */
const COMMAND = ['node', '--max-semi-space-size=1', `/app/${BUNDLE.name}`];

export const DOCKERFILE = {
  name: 'Dockerfile',
  text: [
    'FROM docker.io/library/node:24-slim',
    'WORKDIR /app',
    `COPY ${BUNDLE.name} ${SOURCE_MAP.name} ./`,
    'ENV NODE_ENV=production',
    'USER 65532:65532',
    'EXPOSE 8080 9443',
    `ENTRYPOINT ${JSON.stringify(COMMAND).replaceAll('","', '", "')}`,
    '',
  ].join('\n'),
};
