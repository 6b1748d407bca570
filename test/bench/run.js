// `npm run bench` runs every section, each in a process of its own; `npm run bench -- polls` runs one.
const { spawnSync } = require('node:child_process');
const { mkdtempSync, rmSync } = require('node:fs');
const { cpus, tmpdir } = require('node:os');
const { join } = require('node:path');
const { startPublishers } = require('./publishers');

const SECTIONS = {
	manyHosts: './reading',
	fullReads: './reading',
	polls: './reading',
	httpsPolls: './https',
	extraction: './articles',
	sitemaps: './sitemaps',
	pages: './pages',
	manyFeeds: './scale',
	memory: './scale',
	growth: './scale',
	longRun: './scale',
	loading: './scale',
	heldItems: './history',
	adaptiveWeek: './history',
	features: './features',
	rules: './rules',
	release: './release',
};

async function runSection(name) {
	const folder = (process.env.N8N_FEEDWATCH_DIR = mkdtempSync(join(tmpdir(), 'feedwatch-bench-')));
	const publishers = startPublishers();
	try {
		await require(SECTIONS[name])[name](publishers);
	} finally {
		publishers.stop();
		rmSync(folder, { recursive: true, force: true });
	}
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (names.some((name) => !SECTIONS[name])) {
	console.error(`The sections are: ${Object.keys(SECTIONS).join(', ')}`);
	process.exitCode = 1;
} else if (names.length === 1) {
	runSection(names[0]).then(() => process.exit());
} else {
	console.log(
		`Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} cores. A ratio is the best peer's figure over ours.`,
	);
	for (const name of names)
		process.exitCode ||= spawnSync(process.execPath, [...process.execArgv, __filename, name], {
			stdio: 'inherit',
		}).status;
}
