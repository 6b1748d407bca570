const { setTimeout: sleep } = require('node:timers/promises');
const { startServer } = require('../support/feed-server');
const { posts, rss } = require('../support/feeds');
const { startNodeProcess } = require('../support/node-process');
const { watcher } = require('../support/nodes');
const { seededRandom } = require('../support/random');
const { startPostgres } = require('../support/services');

let postgres;
beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres.stop());

/** Feeds that gain a post with every request, and show their latest 60. */
async function growingFeeds(history, stateStoreName, options) {
	const published = [];
	const counts = new Map();
	let growing = true;
	const server = await startServer({
		'*': ({ url }, response) => {
			const count = (counts.get(url) ?? 0) + Number(growing);
			counts.set(url, count);
			if (growing) published.push(`${url} ${count}`);
			response.end(rss(posts(Math.max(1, count - 59), count, (number) => ({ title: `${url} ${number}` }))));
		},
	});
	const settings = { credentials: { postgres: postgres.credential } };
	const node = watcher(['/a', '/b', '/c'].map(server.url), { history, stateStoreName, options }, settings);
	const lastRun = () => {
		growing = false;
		return node.run();
	};
	return { job: { parameters: node.parameters, settings }, published, lastRun };
}

const problemsIn = (runs) =>
	runs.flatMap(({ error, feeds }) => error ?? feeds.filter(({ status }) => status !== 'ok'));

test.each(['file', 'postgres'])(
	'four processes on one %s history output each item exactly once',
	async (history) => {
		const { job, published } = await growingFeeds(history, 'four-processes');
		const processes = [1, 2, 3, 4].map(() => startNodeProcess({ ...job, runs: 60 }));
		const runsOfEach = await Promise.all(processes.map(({ finished }) => finished));
		expect(problemsIn(runsOfEach.flat())).toEqual([]);
		expect(
			runsOfEach
				.flat()
				.flatMap(({ titles }) => titles)
				.sort(),
		).toEqual(published.sort());
		expect(published).toHaveLength(4 * 60 * 3);
	},
	180_000,
);

test.each([
	[200, 'file'],
	[30, 'postgres'],
])(
	'after %d kills, %s history always opens and loses no item',
	async (kills, history) => {
		const random = seededRandom(kills);
		const { job, published, lastRun } = await growingFeeds(history, 'kills', {
			markSeen: 'onAcknowledge',
			redeliverAfterMins: 0,
		});
		const runs = [];
		const killInTurn = async () => {
			for (let kill = 0; kill < kills / 2; kill++) {
				const { child, firstRun, finished } = startNodeProcess({ ...job, runs: 1000 });
				await firstRun;
				await sleep(random.below(120));
				child.kill('SIGKILL');
				runs.push(...(await finished));
				expect(child.signalCode).toBe('SIGKILL');
			}
		};
		await Promise.all([killInTurn(), killInTurn()]);
		runs.push(await lastRun());
		expect(problemsIn(runs)).toEqual([]);
		expect([...new Set(runs.flatMap(({ titles }) => titles))].sort()).toEqual(published.sort());
	},
	900_000,
);
