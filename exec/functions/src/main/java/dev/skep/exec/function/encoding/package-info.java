/** Encodings, digests, ciphers and masks. Uses the declarations. */
package dev.skep.exec.function.encoding;
