package dev.skep.exec.scan;

import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.format.FileFormat;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.Container;
import dev.skep.exec.format.record.SerDe;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs SerDes, InputFormats and OutputFormats that are written against Hive's classes. */
public interface FormatHost {
  /** Opens Hive's jars. */
  static FormatHost load() {
    return HiveClasses.instantiate("dev.skep.hive.format.HiveFormats", FormatHost.class);
  }

  /** A format of those parts that Skep has; the table's classes stand in for the null ones. */
  FileFormat format(@Nullable Container input, @Nullable Container output, @Nullable SerDe serDe);

  /** Hands lines to whichever SerDe class a request names. */
  SerDe lineSerDe();

  /** The columns that the table's SerDe reports. */
  List<Field> columns(StorageFormat storage, List<Field> declared, Settings settings);
}
