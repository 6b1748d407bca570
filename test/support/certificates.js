const { generateKeyPairSync, randomBytes, sign } = require('node:crypto');

// Node can sign but not issue certificates, so their few DER structures are written here.
const DAY = 24 * 60 * 60 * 1000;
const hex = (text) => Buffer.from(text, 'hex');

function der(tag, ...parts) {
	const content = Buffer.concat(parts);
	const { length } = content;
	const longForm = length < 256 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
	return Buffer.concat([Buffer.from([tag, ...(length < 128 ? [length] : longForm)]), content]);
}

const sequence = (...parts) => der(0x30, ...parts);
const VERSION_3 = hex('a003020102');
const ECDSA_WITH_SHA256 = sequence(hex('06082a8648ce3d040302'));
const COMMON_NAME = hex('0603550403');
const ALTERNATIVE_NAME = hex('0603551d11');
const IS_AUTHORITY = sequence(hex('0603551d13'), der(0x04, sequence(hex('0101ff'))));

const nameOf = (text) => sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, Buffer.from(text)))));
const timeOf = (ms) => der(0x17, Buffer.from(new Date(ms).toISOString().replace(/^\d\d|[-:T]|\.\d+/g, '')));

function issue(name, extension, { issuer, expired = false } = {}) {
	const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
	const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
	const signed = sequence(
		VERSION_3,
		der(0x02, hex('01'), randomBytes(8)),
		ECDSA_WITH_SHA256,
		nameOf(issuer?.name ?? name),
		sequence(timeOf(Date.now() - 2 * DAY), timeOf(Date.now() + (expired ? -DAY : DAY))),
		nameOf(name),
		publicKey.export({ type: 'spki', format: 'der' }),
		der(0xa3, sequence(extension)),
	);
	const signature = der(0x03, hex('00'), sign('sha256', signed, issuer?.key ?? key));
	const lines = sequence(signed, ECDSA_WITH_SHA256, signature)
		.toString('base64')
		.match(/.{1,64}/g);
	return { name, key, cert: `-----BEGIN CERTIFICATE-----\n${lines.join('\n')}\n-----END CERTIFICATE-----\n` };
}

const makeAuthority = () => issue('Test authority', IS_AUTHORITY);

/** `{ key, cert }` for an IPv4 address. Self-signed unless `settings` has an `issuer`. */
function makeCertificate(address, settings) {
	const names = sequence(der(0x87, Buffer.from(address.split('.').map(Number))));
	return issue(address, sequence(ALTERNATIVE_NAME, der(0x04, names)), settings);
}

module.exports = { makeAuthority, makeCertificate };
