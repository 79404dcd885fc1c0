/**
 * The type itself, as the kind in an earlier argument has decided it: nothing is inferred from here. `NoInfer` does the
 * same, but stays in every hover and error message.
 */
export type OfKind<Shape> = [Shape][Shape extends unknown ? 0 : never];
