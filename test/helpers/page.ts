import { DomUtils, parseDocument } from 'htmlparser2';

export const parsePage = parseDocument;
export const textOf = DomUtils.textContent;

/** The elements within a node that have this tag, or with a leading dot this class. */
export const within = (node, selector) =>
  DomUtils.findAll(
    ({ name, attribs }) =>
      selector.startsWith('.') ? attribs.class?.split(' ').includes(selector.slice(1)) : name === selector,
    node.children,
  );
