import { expect, test } from 'vitest';
import { isUnsafePage } from '../../contract/page/unsafe.js';

test.each([
  '/logout',
  '/Account/LogOff',
  '/users/sign_out',
  '/logout.php?next=/',
  '/unsubscribe/abc123',
  '/newsletter-unsubscribe',
  '/index.php?action=logout',
  '/posts/7/delete',
  '/orders/7/cancel',
  '/deleteItem.do?id=4',
  '/shop?add-to-cart=12',
  '/cart/add?id=1',
  '/page?_wpnonce=ab12',
  '/cerrar-sesión',
  'https://example.com/cerrar-sesi%C3%B3n',
])('%s is unsafe', (page) => expect(isUnsafePage(page)).toBe(true));

test.each([
  '/',
  '/blog/how-to-delete-a-branch',
  '/advice/remove-moss',
  '/catalog-outlet',
  '/design-office',
  '/cancellation-policy',
  '/cart',
  '/index.php?id=5',
  'https://logout.example.com/news',
])('%s is safe', (page) => expect(isUnsafePage(page)).toBe(false));
