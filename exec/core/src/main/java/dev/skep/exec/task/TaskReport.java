package dev.skep.exec.task;

import dev.skep.exec.error.Warning;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What a task's successful attempt tells the driver.
 *
 * @param notes what operators passed to {@link TaskContext#report}, such as the files written
 */
public record TaskReport(
    List<Warning> warnings, Map<String, Long> counters, List<Serializable> notes)
    implements Serializable {}
