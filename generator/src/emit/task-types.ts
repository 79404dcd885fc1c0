/** The subpath of the models package that holds `TASK_TYPES`. Modules of a spec's types have two segments or more. */
export const TASK_MODULE = 'tasks';

/** Generic types that the compiler works out only for a kind whose task parameters are used. */
export const TASK_TYPES = `
/** An underscore before each capital, and all in lower case. */
type SnakeCase<Rest extends string, Done extends string = ""> = Rest extends Lowercase<Rest>
    ? \`\${Done}\${Rest}\`
    : Rest extends \`\${infer First}\${infer Others}\`
      ? SnakeCase<Others, \`\${Done}\${First extends Lowercase<First> ? First : \`_\${Lowercase<First>}\`}\`>
      : never;

type Parameter = [name: string, value: unknown];

/** A parameter per declared field. Lists and maps are taken whole. */
type Fields<Shape, Prefix extends string, Skipped> = Shape extends readonly unknown[] | Function
    ? never
    : Shape extends object
      ? Field<Shape, keyof { [Name in keyof Shape as string extends Name ? never : Name]: 0 }, Prefix, Skipped>
      : never;

type Field<Shape, Name, Prefix extends string, Skipped> = Name extends keyof Shape & string
    ? \`\${Prefix}\${Name}\` extends Skipped
        ? never
        : [\`\${Prefix}\${SnakeCase<Name>}\`, Shape[Name]]
    : never;

type NextLevel<Level, Skipped> = Level extends Parameter ? Fields<Level[1], \`\${Level[0]}_\`, Skipped> : never;

/** Level by level, as the compiler allows tail recursion a far greater depth. */
type AllLevels<Level, Skipped, Found = never> = [Level] extends [never]
    ? Found
    : AllLevels<NextLevel<Level, Skipped>, Skipped, Found | Level>;

type ByName<All> = { [Each in All as Each extends Parameter ? Each[0] : never]?: Each extends Parameter ? Each[1] : never };

/**
 * Each field that objects lead to, by its snake_case path joined with \`_\`. \`Skipped\` leaves out fields and all below
 * them, each given as its parent's flat name, an underscore and its own name.
 */
export type FlatParameters<Shape, Skipped = never> = ByName<AllLevels<Fields<Shape, "", Skipped>, Skipped>>;

/** The same type. The compiler works out an interface's base whenever a kind is passed on, and this it leaves alone. */
export type Lazy<Type> = { [Name in keyof Type]: Type[Name] };

/** With every field optional, at any depth. */
export type DeepPartial<Type> = Type extends readonly (infer Item)[]
    ? DeepPartial<Item>[]
    : Type extends Function
      ? Type
      : Type extends object
        ? { [Name in keyof Type]?: DeepPartial<Type[Name]> | (Name extends keyof Object ? Object[Name] : never) }
        : Type;

export {};`;
