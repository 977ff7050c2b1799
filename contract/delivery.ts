import { z } from 'zod';

export const deliverySchema = z.strictObject({
  every: z.enum(['day', 'week']).default('day'),
  mailTo: z.array(z.email()).max(50).default([]),
  webhookUrl: z.url({ protocol: /^https?$/ }).optional(),
});
