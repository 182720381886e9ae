// Puts a function around one of Playwright's public methods.

/** @type {WeakMap<object, Set<string>>} */
const replaced = new WeakMap();

/**
 * Replaces a method for all objects of this one's class, once for each purpose.
 * @param {object} object @param {string} name @param {string} purpose
 * @param {(call: (...changed: any[]) => any, self: any, args: any[]) => any} around
 */
function replaceMethod(object, name, purpose, around) {
  const prototype = Object.getPrototypeOf(object);
  const original = prototype[name];
  const done = replaced.get(prototype) ?? new Set();
  if (typeof original !== "function" || done.has(`${purpose} ${name}`)) return;
  replaced.set(prototype, done.add(`${purpose} ${name}`));
  /** @this {unknown} @param {any[]} args */
  prototype[name] = function (...args) {
    return around((...changed) => original.apply(this, changed.length ? changed : args), this, args);
  };
}

module.exports = { replaceMethod };
