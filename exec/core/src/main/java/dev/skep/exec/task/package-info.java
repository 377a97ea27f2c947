/**
 * What runs inside a task. A {@link dev.skep.exec.task.Step} describes an operator, and a {@link
 * dev.skep.exec.task.TaskContext} is all that the operator knows of its runner. Uses vectors,
 * memory, settings and errors.
 */
package dev.skep.exec.task;
