/**
 * A Hive Metastore as the catalog: {@link dev.skep.hive.metastore.MetastoreCatalog}. Uses the
 * catalog's records, the parser and Hive's Thrift client.
 */
package dev.skep.hive.metastore;
