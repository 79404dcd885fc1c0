/** An object as the server returned it: it has a name and a uid. */
export type Stored<Shape> = Shape & { metadata: { name: string; uid: string } };
