/**
 * Runs a statement's jobs as graphs in a Tez session, whose containers stay warm. Start at {@link
 * dev.skep.exec.tez.TezRunner}. This is the client's side; it uses {@code exec.tez.master}, {@code
 * exec.tez.task} and {@code exec.cluster}.
 */
package dev.skep.exec.tez;
