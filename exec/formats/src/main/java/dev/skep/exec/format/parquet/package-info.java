/**
 * Parquet files, decoded straight into batches and encoded straight from them. Of Parquet's own
 * library only the Thrift structures are used. Start at {@link
 * dev.skep.exec.format.parquet.ParquetFormat}. Uses the columnar package.
 */
package dev.skep.exec.format.parquet;
