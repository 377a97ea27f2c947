/**
 * What runs in Tez's application master: it hands out splits, sizes reduce vertices from what the
 * map tasks sent, and gathers the tasks' results. Start at {@link
 * dev.skep.exec.tez.master.Coordinator}. It loads no user's class, and uses {@code exec.cluster}.
 */
package dev.skep.exec.tez.master;
