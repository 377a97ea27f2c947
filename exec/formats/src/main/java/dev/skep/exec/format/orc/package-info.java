/**
 * ORC files, decoded straight into batches and encoded straight from them. Of ORC's own library
 * only the Protocol Buffers messages are used. Start at {@link dev.skep.exec.format.orc.OrcFormat}.
 * Uses the columnar package.
 */
package dev.skep.exec.format.orc;
