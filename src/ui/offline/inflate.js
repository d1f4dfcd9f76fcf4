// DEFLATE (RFC 1951), for Safari before 16.4, which has no `DecompressionStream`.

const LENGTH_CODE_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** @param {Uint8Array} packed @param {number} size of the result */
function inflate(packed, size) {
  const out = new Uint8Array(size);
  let [bitsRead, written] = [0, 0];
  const bit = () => (packed[bitsRead >> 3] >> (bitsRead++ & 7)) & 1;
  const bits = (count) => (count ? bit() | (bits(count - 1) << 1) : 0);

  /** Returns a reader of the Huffman code whose symbols have these lengths. */
  function code(lengths) {
    const byLength = Array.from({ length: 16 }, () => []);
    lengths.forEach((length, symbol) => byLength[length].push(symbol));
    return () => {
      for (let length = 1, index = bit(); ; length++) {
        const symbols = byLength[length];
        if (index < symbols.length) return symbols[index];
        index = 2 * (index - symbols.length) + bit();
      }
    };
  }

  function fixedCodes() {
    const length = (_, symbol) => (symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7);
    return [code(Array.from({ length: 288 }, length)), code(Array(30).fill(5))];
  }

  function givenCodes() {
    const [literals, distances, count] = [bits(5) + 257, bits(5) + 1, bits(4) + 4];
    const ownLengths = Array(19).fill(0);
    for (const symbol of LENGTH_CODE_ORDER.slice(0, count)) ownLengths[symbol] = bits(3);
    const [nextLength, lengths] = [code(ownLengths), []];
    while (lengths.length < literals + distances) {
      const symbol = nextLength();
      if (symbol < 16) lengths.push(symbol);
      else if (symbol === 16) lengths.push(...Array(3 + bits(2)).fill(lengths[lengths.length - 1]));
      else lengths.push(...Array(symbol === 17 ? 3 + bits(3) : 11 + bits(7)).fill(0));
    }
    return [code(lengths.slice(0, literals)), code(lengths.slice(literals))];
  }

  /** Reads a symbol's extra bits, and returns its value. Each further `step` symbols take one more bit. */
  function widened(symbol, step) {
    const extra = Math.floor(symbol / step) - 1;
    return extra < 1 ? symbol : ((step + (symbol % step)) << extra) + bits(extra);
  }

  for (let isLast = 0; !isLast; ) {
    isLast = bit();
    const kind = bits(2);
    if (kind === 0) {
      bitsRead = Math.ceil(bitsRead / 8) * 8;
      for (let left = bits(32) & 0xffff; left > 0; left--) out[written++] = bits(8);
      continue;
    }
    const [nextLiteral, nextDistance] = kind === 1 ? fixedCodes() : givenCodes();
    for (let symbol = nextLiteral(); symbol !== 256; symbol = nextLiteral()) {
      if (symbol < 256) {
        out[written++] = symbol;
        continue;
      }
      const length = symbol === 285 ? 258 : 3 + widened(symbol - 257, 4);
      const distance = 1 + widened(nextDistance(), 2);
      for (const end = written + length; written < end; written++) out[written] = out[written - distance];
    }
  }
  return out;
}
