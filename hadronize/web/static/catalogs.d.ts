// `page_catalogs` in web/serving.py makes catalogs.js.

/** By language and then by message, its translation or its plural forms. */
export const CATALOGS: Record<string, Record<string, string | string[]>>;
