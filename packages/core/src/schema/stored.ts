/** An object as the server returned it: it has a name and a uid, and whatever else a kind's strict types promise. */
export type Stored<Shape> = Shape & { metadata: { name: string; uid: string } } & FilledIn<Shape>;

/** What the server always fills in, which a kind with strict types carries in a property that is never set. */
export type FilledIn<Shape> = NonNullable<(Shape & { readonly '~stored'?: unknown })['~stored']>;
