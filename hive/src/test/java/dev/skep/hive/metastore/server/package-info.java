/**
 * What runs inside a test's Metastore server. It is written in Java 8 and against what Hive 2.3 to
 * 4 have in common, since {@code hive/metastores/check} compiles it for older servers too.
 */
package dev.skep.hive.metastore.server;
