/**
 * Chooses, for each job, between this process and a runner on YARN. Start at {@link
 * dev.skep.exec.yarn.RoutingRunner}. Uses the runners.
 */
package dev.skep.exec.yarn;
