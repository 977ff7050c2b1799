/** Paths of files that people fetch on purpose. */
export const DOWNLOAD_PATH =
  /\.(?:pdf|docx?|xlsx?|pptx?|pps|od[tsp]|rtf|e?ps|csv|epub|zip|t?gz|bz2|xz|zst|tar|rar|7z|exe|msi|dmg|apk|deb|rpm|gem|iso|bin|mp[34]|m4[av]|m3u8|mov|avi|mkv|webm|og[gv]|wav|wm[av]|flv|flac)$/i;
/** Those of them that a page's own player may fetch, with no click. */
export const MEDIA_PATH = /\.(?:mp[34]|m4[av]|m3u8|mov|webm|og[gv]|wav|flv|flac)$/i;
/** An encyclopedia's article may be named like a file. */
export const ARTICLE = /^\/wiki\/[A-Z][^/]*$/;
