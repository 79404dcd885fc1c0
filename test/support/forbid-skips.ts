/** A reporter that fails the run if any test or suite was skipped. */
export const forbidSkips = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap(({ children, relativeModuleId }) =>
      [...children.allSuites(), ...children.allTests()]
        .filter((each) => (each.type === 'suite' ? each.state() : each.result().state) === 'skipped')
        .map(({ fullName }) => `  ${relativeModuleId} > ${fullName}`),
    );
    if (!skipped.length) return;
    console.error(`In CI, with ../shared present, nothing may be skipped. Skipped:\n${skipped.join('\n')}`);
    process.exitCode = 1;
  },
};
