/** What the traffic says of the site itself: changes, flows, trouble spots and edits worth making. */
export interface Insights {}
