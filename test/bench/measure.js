const { setTimeout: sleep } = require('node:timers/promises');

/** Garbage collection and compiling go on after the work, and must not count against the next contender. */
const AFTERMATH_MS = 100;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** CPU of all threads, wall time, and the longest that the event loop stood still, in ms. */
async function measure(work, { watchesLoop = false } = {}) {
	let stall = 0;
	let lastTick = performance.now();
	let peakRss = 0;
	const tick = () => {
		stall = Math.max(stall, performance.now() - lastTick);
		lastTick = performance.now();
		peakRss = Math.max(peakRss, process.memoryUsage.rss());
	};
	const timer = watchesLoop ? setInterval(tick, 2) : undefined;
	const [startCpu, start] = [process.cpuUsage(), performance.now()];
	const result = await work();
	const wall = performance.now() - start;
	clearInterval(timer);
	tick();
	await sleep(AFTERMATH_MS);
	const { user, system } = process.cpuUsage(startCpu);
	return { cpu: (user + system) / 1000, wall, stall, peakRss, result };
}

/** Runs the contenders in turn, round after round, and gives each one's medians. `take` gives one run's figures. */
async function compare(contenders, { rounds = 9, warmUps = 2, before = () => {}, take = measure } = {}) {
	const entries = Object.entries(contenders);
	const samples = Object.fromEntries(entries.map(([name]) => [name, []]));
	for (let round = -warmUps; round < rounds; round++) {
		await before(round + warmUps);
		for (const [name, work] of round % 2 ? entries.toReversed() : entries) {
			const { cpu, wall } = await take(work);
			if (round >= 0) samples[name].push({ cpu, wall });
		}
	}
	const medians = (taken) => ({
		cpu: median(taken.map(({ cpu }) => cpu)),
		wall: median(taken.map(({ wall }) => wall)),
		// Unlike the median, it counts the odd round that pays for a full garbage collection.
		meanCpu: taken.reduce((sum, { cpu }) => sum + cpu, 0) / taken.length,
	});
	return Object.fromEntries(entries.map(([name]) => [name, medians(samples[name])]));
}

const round = (value) =>
	value >= 100 ? Math.round(value).toLocaleString('en') : value.toFixed(value >= 10 ? 1 : 2);

/** Prints one line. `target` is `{ atLeast }` or `{ atMost }`. */
function report(work, value, unit, { atLeast, atMost } = {}, detail = '') {
	const target = atLeast ? `>= ${atLeast}` : atMost ? `<= ${atMost}` : '';
	const verdict = !target
		? ''
		: value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity)
			? 'met'
			: 'MISSED';
	console.log(
		`${work.padEnd(62)}${`${round(value)}${unit}`.padStart(11)}  ${target.padEnd(8)}${verdict.padEnd(8)}${detail}`,
	);
}

/** The ratio to the best of the peers in `figures`. */
function reportRatio(work, { ours, ...peers }, field, atLeast) {
	const detail = Object.entries({ ours, ...peers }).map(
		([name, figure]) => `${name} ${round(figure[field])} ms`,
	);
	const best = Math.min(...Object.values(peers).map((figure) => figure[field]));
	report(work, best / ours[field], 'x', { atLeast }, detail.join(', '));
}

module.exports = { compare, measure, median, report, reportRatio, round };
