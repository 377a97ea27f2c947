package dev.skep.exec.tez.task;

import java.io.Serializable;

/**
 * Stands in a serialized plan for what many tasks share, and a container should read only once: a
 * kernel's class, a broadcast's table or a scan's columns.
 *
 * @param lasting it is named after its contents, and so serves later statements too
 */
public record SharedPart(String name, boolean lasting) implements Serializable {}
