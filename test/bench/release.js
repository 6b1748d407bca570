// The reads, polls and features that the last release benchmarked, done by it and by this checkout in turn.
const assert = require('node:assert/strict');
const { rmSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { opml, posts, rss } = require('../support/feeds');
const { buildRelease } = require('../support/release');
const { startPostgres } = require('../support/services');
const { hostArticles } = require('./articles');
const { startBuild } = require('./build-process');
const { FEATURES, hostBlogs, SIZES, TYPES } = require('./features');
const { fullFeed, pollInputs, withNewItem } = require('./inputs');
const { compare, report, round } = require('./measure');
const { fullReadInputs } = require('./reading');

const RELEASED_FEATURES = {
	...Object.fromEntries(
		Object.entries(FEATURES).filter(([name]) =>
			/^(?:\w+ history|keyword|Markdown|extra|updates|OPML|acknowledgement|articles)/.test(name),
		),
	),
	'five digests': { options: { digest: ['html', 'markdown', 'slack', 'telegram', 'text'] } },
};

const jobOn = (urls, { options, ...parameters } = {}, job = {}) => ({
	...job,
	parameters: { feedUrls: urls.join('\n'), ...parameters, options: { hostDelayMs: 0, ...options } },
});

const WATCHING = { onlyNewItems: true, options: { firstRun: 'none' } };

async function fullReads(publishers, time) {
	for (const [name, feeds] of Object.entries(await fullReadInputs())) {
		const urls = await publishers.start({ feeds });
		const unsanitized = { options: { sanitizeHtml: false, maxItemsPerFeed: 10_000 } };
		await time(
			{
				[`Full read, ${name}, sanitizeHtml off`]: jobOn(urls, unsanitized),
				[`Full read, ${name}, defaults`]: jobOn(urls),
			},
			{ rounds: 15 },
		);
	}
}

async function polls(publishers, time) {
	for (let [name, feed] of Object.entries(pollInputs())) {
		const urls = await publishers.start({ feeds: [feed] });
		const addItem = (number) => publishers.publish([[urls[0], (feed = withNewItem(feed, number))]]);
		for (const [change, before] of [['gained one item', addItem], ['unchanged']]) {
			const jobs = ['action', 'trigger'].map((kind) => [
				`Poll, ${name} feed, ${change}, ${kind}`,
				jobOn(urls, WATCHING, { type: TYPES[kind], name: `${name} ${kind}` }),
			]);
			await time(Object.fromEntries(jobs), { rounds: 21, warmUps: 8, before });
		}
	}
}

async function extraction(publishers, time) {
	const { pages, parameters } = (await hostArticles(publishers)) ?? {};
	if (pages)
		await time({ [`Article extraction, ${pages.length} real pages`]: { parameters } }, { rounds: 7 });
}

async function manyHosts(publishers, time) {
	const feeds = Array.from({ length: 200 }, (_, index) => fullFeed(20, 20 + index));
	const job = {};
	const freshHosts = async () => {
		const urls = await publishers.start({ feeds, latencyMs: 100, etags: true });
		Object.assign(job, { name: urls[0], parameters: { feedUrls: urls.join('\n'), onlyNewItems: true } });
	};
	const settings = { rounds: 3, warmUps: 0, field: 'wall' };
	await time({ '200 feeds on 200 hosts, first run': job }, { ...settings, before: freshHosts });
	await time({ '200 feeds on 200 hosts, repeated': job }, { ...settings, before: () => sleep(1000) });
}

async function scale(publishers, time, settings) {
	const urls = await publishers.start({ feeds: Array(10_000).fill(rss(posts(1, 20))) });
	for (const history of ['file', 'postgres']) {
		const job = jobOn(urls, { ...WATCHING, history }, { settings });
		await time({ [`10,000 feeds, ${history}, first run`]: job }, { rounds: 3, warmUps: 0 });
		await time(
			{ [`10,000 feeds, ${history}, repeated`]: { ...job, name: history } },
			{ rounds: 3, warmUps: 1 },
		);
	}
	const everyItem = { onlyNewItems: true, options: { firstRun: 'all', maxItemsPerFeed: 10_000 } };
	await time({
		'A feed of 5,000 items': jobOn(await publishers.start({ feeds: [fullFeed(5000)] }), everyItem),
	});
}

async function features(publishers, time, settings) {
	for (const [size, { feeds, items }] of Object.entries(SIZES)) {
		const urls = await hostBlogs(publishers, feeds, items);
		const list = await publishers.start({ feeds: [opml(urls)] });
		const common = { firstRun: 'all', maxItemsPerFeed: 100, allowPrivateHosts: [...list, ...urls].join() };
		for (const [kind, type] of Object.entries(TYPES)) {
			const jobs = Object.entries(RELEASED_FEATURES).map(
				([name, { via, history, fetchArticles, options }]) => {
					const parameters = {
						onlyNewItems: true,
						history,
						fetchArticles,
						options: { ...common, ...options },
					};
					return [`${kind}, ${size}: ${name}`, jobOn(via ? list : urls, parameters, { type, settings })];
				},
			);
			await time(Object.fromEntries(jobs), { rounds: 5, warmUps: 1 });
		}
	}
}

/** Runs each job on both builds, which must output as many items, and reports ours over the release's. */
async function timeOn(builds, jobs, { field = 'cpu', ...settings } = {}) {
	const outputs = {};
	const contenders = Object.entries(jobs).flatMap(([work, job]) =>
		Object.entries(builds).map(([build, { run }]) => [
			`${work} ${build}`,
			async () => {
				const figures = await run(job);
				assert.equal(figures.result.fault, undefined);
				outputs[`${work} ${build}`] = figures.result.items;
				return figures;
			},
		]),
	);
	const figures = await compare(Object.fromEntries(contenders), { ...settings, take: (work) => work() });
	for (const work of Object.keys(jobs)) {
		assert.equal(outputs[`${work} ours`], outputs[`${work} release`], work);
		const [ours, theirs] = [figures[`${work} ours`], figures[`${work} release`]];
		const means = field === 'cpu' ? `; means ${round(ours.meanCpu)} ms, ${round(theirs.meanCpu)} ms` : '';
		const detail = `${field} ${round(ours[field])} ms, release ${round(theirs[field])} ms${means}`;
		report(work, ours[field] / theirs[field], 'x', { atMost: 1 }, detail);
	}
}

async function release(publishers) {
	const { folder, engine } = buildRelease();
	const postgres = await startPostgres();
	try {
		for (const part of [fullReads, polls, extraction, manyHosts, scale, features]) {
			const builds = {
				release: startBuild(engine),
				ours: startBuild(require.resolve('../../scripts/lib/n8n-engine')),
			};
			const time = (jobs, settings) => timeOn(builds, jobs, settings);
			await part(publishers, time, { credentials: { postgres: postgres.credential } });
			for (const build of Object.values(builds)) build.stop();
			await publishers.closeAll();
		}
	} finally {
		await postgres.stop();
		rmSync(folder, { recursive: true, force: true });
	}
}

module.exports = { release };
