import { expect, test } from 'vitest';
import { readTags } from '../../../collector/campaigns.js';

test.each('gclid gbraid wbraid dclid msclkid ttclid twclid li_fat_id rdt_cid ScCid yclid'.split(' '))(
  '%s names its advertiser, in the query and after the #',
  (name) => {
    for (const start of ['?', '#', '#/cart?'])
      expect(readTags(`/a${start}${name}=1`)).toEqual({ advertiser: expect.stringMatching(/^\w+\.com$/) });
  },
);
