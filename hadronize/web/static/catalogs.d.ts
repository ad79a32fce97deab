// web/serving.py makes catalogs.js.

/** By language and then by message, its translation. */
export const CATALOGS: Record<string, Record<string, string>>;
