/** The address that opens one site's reading pages to a guest. */
export const sharedLink = (serviceUrl: string, key: string): string => `${serviceUrl}/share/${key}`;
