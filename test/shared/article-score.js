const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { gunzipSync } = require('node:zlib');

const ARTICLES_FOLDER = join(__dirname, '../../../shared/articles');
const WINDOW = 4;

/** Gives `{ id, url, html, truth, heldOut }` per page. Rules are not tuned on the held-out third. */
function loadArticles(folder = ARTICLES_FOLDER) {
	const groundTruth = JSON.parse(readFileSync(join(folder, 'ground-truth.json'), 'utf8'));
	return Object.entries(groundTruth).map(([id, { url, articleBody }]) => ({
		id,
		url,
		html: gunzipSync(readFileSync(join(folder, 'html', `${id}.html.gz`))).toString('utf8'),
		truth: articleBody,
		heldOut: createHash('sha256').update(id).digest().readUInt32BE(0) % 3 === 0,
	}));
}

function countWindows(text) {
	const tokens = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
	const total = tokens.length === 0 ? 0 : Math.max(1, tokens.length - WINDOW + 1);
	const counts = new Map();
	for (let start = 0; start < total; start++) {
		const window = tokens.slice(start, start + WINDOW).join(' ');
		counts.set(window, (counts.get(window) ?? 0) + 1);
	}
	return { counts, total };
}

/** Compares windows of four tokens. Precision is null for an empty prediction. */
function scorePage(predictedText, trueText) {
	const predicted = countWindows(predictedText);
	const truth = countWindows(trueText);
	let overlap = 0;
	for (const [window, count] of predicted.counts) overlap += Math.min(count, truth.counts.get(window) ?? 0);
	return {
		precision: predicted.total === 0 ? null : overlap / predicted.total,
		recall: truth.total === 0 ? 1 : overlap / truth.total,
	};
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

/** Takes results of `scorePage`. F1 is the harmonic mean of the mean precision and the mean recall. */
function summarizeScores(scores) {
	const precision = mean(scores.map((score) => score.precision).filter((value) => value !== null));
	const recall = mean(scores.map((score) => score.recall));
	return { precision, recall, f1: (2 * precision * recall) / (precision + recall || 1) };
}

module.exports = { loadArticles, scorePage, summarizeScores };
