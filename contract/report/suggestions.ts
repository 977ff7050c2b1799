/** Links worth adding, and what became of those that were added. */
export interface Suggestions {}
