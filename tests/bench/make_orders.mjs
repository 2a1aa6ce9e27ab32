// Prints the input of orders.kumi: the same 100,000 orders, of 0 to 11 lines each, on every run.

let state = 1;

/**
 * Lehmer's generator, whose products stay exact in a double.
 * @param {number} limit
 * @returns {number} a whole number from 0 to limit - 1
 */
function randomBelow(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

const makeLine = () => ({ price: (50 + randomBelow(4950)) / 100, quantity: 1 + randomBelow(12) });
const makeOrder = () => ({
  member: randomBelow(3) === 0,
  lines: Array.from({ length: randomBelow(12) }, makeLine),
});

console.log(JSON.stringify({ tax_rate: 0.2, orders: Array.from({ length: 100_000 }, makeOrder) }));
