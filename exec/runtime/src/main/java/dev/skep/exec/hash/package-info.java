/**
 * The hash tables behind joins and aggregation. They hold flat arrays; generated code inlines the
 * hashing and the key comparison over its own locals. Uses vectors, blocks and functions.
 */
package dev.skep.exec.hash;
