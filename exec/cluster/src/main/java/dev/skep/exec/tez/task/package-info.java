/**
 * What runs in a Tez container, and the plans that it is sent. Start at {@link
 * dev.skep.exec.tez.task.TaskProcessor}. Uses {@code exec.cluster}, and reports to {@code
 * exec.tez.master}.
 */
package dev.skep.exec.tez.task;
