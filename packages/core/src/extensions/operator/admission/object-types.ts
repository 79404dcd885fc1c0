import type { FilledIn } from '../../../index.ts';

/** Every field may be missing, at any depth. A map keeps the type of its values. */
export type DeepPartial<Value> = unknown extends Value
  ? Value
  : Value extends readonly (infer Item)[]
    ? DeepPartial<Item>[]
    : Value extends object
      ? string extends keyof Value
        ? { [Key in keyof Value]: DeepPartial<Value[Key]> }
        : { [Key in keyof Value]?: DeepPartial<Value[Key]> }
      : Value;

/** An object that the server has not validated. It has `metadata`, and a `spec` if its kind does. Any other field may be missing. */
export type Unvalidated<Shape> = DeepPartial<Shape> & {
  [Key in keyof Shape & ('metadata' | 'spec')]: DeepPartial<NonNullable<Shape[Key]>>;
};

/** An object that is valid and has its defaults, but may not be stored yet, and so lack a name, a uid and a status. */
export type Validated<Shape> = Omit<FilledIn<Shape>, 'metadata' | 'status'> & Shape & { metadata: object };

/** Whether `Rest`, such as `.ports[0].name`, leads to a field of `Value`. */
export type LeadsToField<Value, Rest extends string> = unknown extends Value
  ? true
  : Rest extends ''
    ? true
    : Value extends readonly (infer Item)[]
      ? Rest extends `[${string}]${infer Next}`
        ? LeadsToField<Item, Next>
        : never
      : Value extends object
        ? string extends keyof Value
          ? true
          : {
              [Key in keyof Value & string]: Rest extends `.${Key}${infer Next}`
                ? LeadsToField<Value[Key], Next>
                : `.${string}` extends Rest
                  ? true
                  : never;
            }[keyof Value & string]
        : never;

/** `Path`, if the kind has such a field. A path that is only known to be a string passes. */
export type FieldPathOf<Shape, Path extends string> = Path extends ''
  ? Path
  : true extends LeadsToField<Shape, `.${Path}`>
    ? Path
    : 'the path of a field of this kind';
