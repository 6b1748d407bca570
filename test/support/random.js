/** Seeded, so that a failure can be run again. */
function seededRandom(seed) {
	let state = seed;
	const next = () => {
		state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
		return state / 2 ** 32;
	};
	const below = (limit) => Math.floor(next() * limit);
	return { below, chance: (odds) => next() < odds, pick: (values) => values[below(values.length)] };
}

module.exports = { seededRandom };
