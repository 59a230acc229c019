// Words as the search compares them. `src/spanish/terms.rs` does the same to the pages.
/* exported Terms */

const Terms = {
  /** A number, however it is grouped, a word, or a sign that names something. */
  TOKEN: /[0-9]{1,3}(?:[\s.,'’][0-9]{3})+\b(?:[.,][0-9]+)?|[0-9]+(?:[.,][0-9]+)?|\p{L}[\p{L}\p{M}]*|[∞∑∏∫√∂∇∅]/gu,

  /**
   * A number with no groups and with a decimal comma. In «1.234» the point stays, as it may be either sign.
   * @param {string} token
   */
  number(token) {
    const [, whole, sign, rest] = token.match(/^(.*)([.,])(\d+)$/s) ?? [];
    if (!sign || whole.includes(sign)) return token.replace(/\D/g, "");
    if (sign === "." && rest.length === 3 && whole.length <= 3 && whole !== "0") return token;
    return `${whole.replace(/\D/g, "")},${rest}`;
  },

  /** @param {string} token */
  of(token) {
    if (/^[0-9]/.test(token)) return Terms.number(token);
    let term = token.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/ł/g, "l").replace(/ø/g, "o");
    while (term.length > 3 && /[es]$/.test(term)) term = term.slice(0, -1);
    return term.replace(/z$/, "c");
  },

  /** @param {string} text */
  all(text) {
    return [...new Set((text.match(Terms.TOKEN) ?? []).map(Terms.of))];
  },

  /**
   * The words of a text that a query finds. A long enough term also finds the words that start with it.
   * @param {string} text
   * @param {string[]} terms
   */
  matches(text, terms) {
    return [...text.matchAll(Terms.TOKEN)].filter(([token]) => terms.some((term) => Terms.finds(term, Terms.of(token))));
  },

  /** @type {(wanted: string, term: string) => boolean} */
  finds(wanted, term) {
    if (/^\d/.test(wanted)) return ["", ","].some((point) => wanted.replace(".", point) === term.replace(".", point));
    return term === wanted || (wanted.length > 3 && term.startsWith(wanted));
  },

  /**
   * A text with its matches marked.
   * @param {string} text
   * @param {string[]} terms
   */
  marked(text, terms) {
    let done = 0;
    const pieces = Terms.matches(text, terms).flatMap(({ 0: token, index }) => {
      const before = text.slice(done, index);
      done = index + token.length;
      return [before, Widgets.html("mark", {}, token)];
    });
    return [...pieces, text.slice(done)];
  },
};
