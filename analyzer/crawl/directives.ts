import { ROBOT_NAME } from './http.js';

/** A name before a colon is a robot's, unless it is that of a rule with a value. */
const RULE_WITH_VALUE = /^(max-[a-z-]+|unavailable[_-]after)$/;
const NAMED = /^\s*([a-z*][\w.*-]*)\s*:/;

export const isForUs = (robot: string): boolean =>
  ['robots', '*', ROBOT_NAME.toLowerCase()].includes(robot.trim().toLowerCase());

/** Reads one `X-Robots-Tag` header or robots `meta` tag. A robot's name holds for the rules after it. */
export function forbidsFollowing(directives: string): boolean {
  let applies = true;
  return directives
    .toLowerCase()
    .split(/[,;]/)
    .some((part) => {
      const [prefix, name] = NAMED.exec(part) ?? [];
      const isRobot = prefix !== undefined && !RULE_WITH_VALUE.test(name);
      if (isRobot) applies = isForUs(name);
      // Rules are also written with only spaces between them.
      const rules = part.slice(isRobot ? prefix.length : 0).replace(/:\s*\S*/g, ':');
      return applies && rules.split(/\s+/).some((rule) => rule === 'nofollow' || rule === 'none');
    });
}
