/**
 * Runs jobs on Hadoop YARN, one MapReduce job for each. Start at {@link
 * dev.skep.exec.yarn.RoutingRunner}, which chooses between the cluster and this process. Uses jobs,
 * the local runner, blocks and storage.
 */
package dev.skep.exec.yarn;
