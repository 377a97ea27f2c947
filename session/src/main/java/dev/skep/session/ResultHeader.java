package dev.skep.session;

import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import java.time.ZoneId;
import java.util.List;

/**
 * The columns of a result.
 *
 * @param settings those in force for the statement
 * @param verbatim the rows are the lines that a command such as SET or dfs printed
 */
public record ResultHeader(List<Field> columns, Settings settings, boolean verbatim) {
  static ResultHeader ofStrings(List<String> names, Settings settings, boolean verbatim) {
    return new ResultHeader(
        names.stream().map(name -> new Field(name, PrimitiveType.STRING)).toList(),
        settings,
        verbatim);
  }

  public List<String> names() {
    return columns.stream().map(Field::name).toList();
  }

  public List<DataType> types() {
    return columns.stream().map(Field::type).toList();
  }

  public ZoneId zone() {
    return settings.get(CoreSettings.TIME_ZONE);
  }
}
