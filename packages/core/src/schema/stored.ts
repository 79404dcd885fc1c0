/** An object as the server returned it: it has a name and a uid, and whatever else a kind's strict types promise. */
// The filled type comes first, as a callback of `map` or `find` gets the items of an intersection's first list.
export type Stored<Shape> = FilledIn<Shape> & Shape & { metadata: { name: string; uid: string } };

/** What the server always fills in, which a kind with strict types carries in a property that is never set. */
export type FilledIn<Shape> = NonNullable<(Shape & { readonly '~stored'?: unknown })['~stored']>;
