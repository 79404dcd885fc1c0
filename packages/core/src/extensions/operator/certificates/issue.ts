// Making certificates. The library encodes them, and node:crypto makes the keys and signs.
import { createHash, createPublicKey, generateKeyPairSync, randomBytes, sign, X509Certificate } from 'node:crypto';
import { AsnConvert, OctetString } from '@peculiar/asn1-schema';
import {
  AlgorithmIdentifier,
  AttributeTypeAndValue,
  AttributeValue,
  AuthorityKeyIdentifier,
  BasicConstraints,
  Certificate,
  ExtendedKeyUsage,
  Extension,
  Extensions,
  GeneralName,
  id_ce_authorityKeyIdentifier,
  id_ce_basicConstraints,
  id_ce_extKeyUsage,
  id_ce_keyUsage,
  id_ce_subjectAltName,
  id_ce_subjectKeyIdentifier,
  id_kp_serverAuth,
  KeyIdentifier,
  KeyUsage,
  KeyUsageFlags,
  Name,
  RelativeDistinguishedName,
  SubjectAlternativeName,
  SubjectKeyIdentifier,
  SubjectPublicKeyInfo,
  TBSCertificate,
  Validity,
  Version,
} from '@peculiar/asn1-x509';
import { net } from '../../../util/builtins.ts';
import type { KeyPair } from '../webhooks/route.ts';

const COMMON_NAME = '2.5.4.3';
const ECDSA_WITH_SHA256 = '1.2.840.10045.4.3.2';

const toArrayBuffer = (bytes: Uint8Array) => Uint8Array.from(bytes).buffer;

const extension = (extnID: string, value: object, { critical = false } = {}) =>
  new Extension({ extnID, critical, extnValue: new OctetString(AsnConvert.serialize(value)) });

function commonName(utf8String: string): Name {
  const attribute = new AttributeTypeAndValue({ type: COMMON_NAME, value: new AttributeValue({ utf8String }) });
  return new Name([new RelativeDistinguishedName([attribute])]);
}

/** A digest of a private key's public half. */
const identifierOf = (key: string) =>
  createHash('sha256')
    .update(createPublicKey(key).export({ type: 'spki', format: 'der' }))
    .digest()
    .subarray(0, 20);

interface Contents {
  subject: Name;
  validity: Validity;
  extensions: Extension[];
}

/** A new key, and a certificate for it. With no issuer, it signs itself. */
function issue({ subject, validity, extensions }: Contents, issuer?: { name: Name; key: string }): KeyPair {
  const { publicKey, privateKey } = generateKeyPairSync('ec', {
    namedCurve: 'P-256',
    publicKeyEncoding: { type: 'spki', format: 'der' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  const signer = issuer ?? { name: subject, key: privateKey };
  const keyIdentifier = new KeyIdentifier(identifierOf(signer.key));
  const signatureAlgorithm = new AlgorithmIdentifier({ algorithm: ECDSA_WITH_SHA256 });
  const tbsCertificate = new TBSCertificate({
    version: Version.v3,
    // The first byte keeps the number positive, and its encoding the shortest, as Go demands.
    serialNumber: toArrayBuffer(Buffer.concat([Buffer.of(1), randomBytes(16)])),
    signature: signatureAlgorithm,
    issuer: signer.name,
    validity,
    subject,
    subjectPublicKeyInfo: AsnConvert.parse(publicKey, SubjectPublicKeyInfo),
    extensions: new Extensions([
      ...extensions,
      extension(id_ce_subjectKeyIdentifier, new SubjectKeyIdentifier(identifierOf(privateKey))),
      extension(id_ce_authorityKeyIdentifier, new AuthorityKeyIdentifier({ keyIdentifier })),
    ]),
  });
  const signature = sign('sha256', Buffer.from(AsnConvert.serialize(tbsCertificate)), signer.key);
  const certificate = new Certificate({ tbsCertificate, signatureAlgorithm, signatureValue: toArrayBuffer(signature) });
  return { cert: new X509Certificate(Buffer.from(AsnConvert.serialize(certificate))).toString(), key: privateKey };
}

export const issueAuthority = (validity: { notBefore: Date; notAfter: Date }): KeyPair =>
  issue({
    // A client looks an issuer up by its name, and a bundle holds several.
    subject: commonName(`perkind webhook authority ${randomBytes(6).toString('hex')}`),
    validity: new Validity(validity),
    extensions: [
      extension(id_ce_basicConstraints, new BasicConstraints({ cA: true, pathLenConstraint: 0 }), { critical: true }),
      extension(id_ce_keyUsage, new KeyUsage(KeyUsageFlags.keyCertSign), { critical: true }),
    ],
  });

/** It is valid for as long as the authority is. */
export function issueServerCertificate(authority: KeyPair, hosts: readonly string[]): KeyPair {
  const { subject, validity } = AsnConvert.parse(new X509Certificate(authority.cert).raw, Certificate).tbsCertificate;
  const names = hosts.map((host) => new GeneralName(net.isIP(host) ? { iPAddress: host } : { dNSName: host }));
  const extensions = [
    extension(id_ce_basicConstraints, new BasicConstraints({ cA: false }), { critical: true }),
    extension(id_ce_keyUsage, new KeyUsage(KeyUsageFlags.digitalSignature), { critical: true }),
    extension(id_ce_extKeyUsage, new ExtendedKeyUsage([id_kp_serverAuth])),
    extension(id_ce_subjectAltName, new SubjectAlternativeName(names)),
  ];
  return issue({ subject: commonName('perkind webhook'), validity, extensions }, { name: subject, key: authority.key });
}
