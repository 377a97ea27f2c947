/**
 * HDFS and YARN on the loopback interface, for tests and for trying cluster mode: {@link
 * dev.skep.qtests.cluster.MiniCluster}. Uses only Hadoop.
 */
package dev.skep.qtests.cluster;
