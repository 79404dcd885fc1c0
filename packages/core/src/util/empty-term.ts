/** Of a label selector. `app!=` and `app notin ()` match the very objects that a value would have spared. */
export const hasEmptyTerm = (selector: string): boolean => /(^|,|!=)\s*(,|$)|notin\s*\(([^)]*,)?\s*[,)]/.test(selector);
