package dev.skep.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** The command line: the flags of Hive's CLI, those of Beeline that schedulers pass, and Skep's. */
final class Flags {
  private static final Options OPTIONS =
      new Options()
          .addOption(valued("e", null, "SQL", "run these statements"))
          .addOption(valued("f", null, "FILE", "run a script, from a local path or a Hadoop URI"))
          .addOption(valued("i", null, "FILE", "run a script first, silently; may repeat"))
          .addOption(pair("d", "define", "define a variable, as in ${key}"))
          .addOption(pair(null, "hivevar", "the same as --define"))
          .addOption(pair(null, "hiveconf", "give a setting"))
          .addOption(valued(null, "database", "NAME", "start in this database"))
          .addOption(valued(null, "auxpath", "JARS", "jars or folders with hooks and functions"))
          .addOption(valued(null, "config", "DIR", "a folder with hive-site.xml"))
          .addOption(toggle(null, "resume", "go on from where the script's last run failed"))
          .addOption(
              valued(null, "for", "NAME=FIRST..LAST", "run once for each value; or NAME=A,B"))
          .addOption(null, "check", false, "report every error in a script and change nothing")
          .addOption(two("compare", "A B", "compare two tables, or partitions such as t/day=7"))
          .addOption(valued(null, "shadow", "DB", "send every write to this database"))
          .addOption(valued(null, "compare-shadow", "DB", "compare what it holds with production"))
          .addOption(valued(null, "partition", "K=V", "compare only this partition; may repeat"))
          .addOption(valued(null, "key", "COLUMNS", "pair the compared rows by these"))
          .addOption(valued(null, "ignore", "COLUMNS", "leave these out of the comparison"))
          .addOption(valued(null, "tolerance", "SHARE", "by which compared doubles may differ"))
          .addOption(valued(null, "report", "FILE", "write a page about the run, in HTML"))
          .addOption(toggle("S", "silent", "print only rows, warnings and errors"))
          .addOption(toggle("v", "verbose", "print each statement before it runs"))
          .addOption(toggle(null, "force", "go on after an error"))
          .addOption(valued("u", null, "URL", "act as Beeline does with this JDBC URL"))
          .addOption(valued("n", null, "USER", "Beeline's user name, which is not used"))
          .addOption(valued("p", null, "PASSWORD", "Beeline's password, which is not used"))
          .addOption(valued(null, "service", "NAME", "hiveserver2: serve Beeline, JDBC and others"))
          .addOption(valued(null, "add-user", "NAME", "with --service: store a user's password"))
          .addOption(null, "version", false, "print the version")
          .addOption("H", "help", false, "print this text");

  private final CommandLine line;
  private final PrintOptions printOptions;

  Flags(String... arguments) throws ParseException {
    line =
        DefaultParser.builder()
            .setAllowPartialMatching(false)
            .setStripLeadingAndTrailingQuotes(false)
            .get()
            .parse(
                accepted(), Stream.of(arguments).map(BeelineFlags::respell).toArray(String[]::new));
    if (!line.getArgList().isEmpty()) {
      throw new ParseException("Unexpected argument: " + line.getArgList().get(0));
    }
    if (has("e") && has("f")) {
      throw new ParseException("-e and -f cannot be given together");
    }
    if (values("f").size() > 1) {
      throw new ParseException("-f can be given only once");
    }
    // An unset shell variable must not turn a shadow run into a real one.
    if (value("shadow").filter(String::isBlank).isPresent()) {
      throw new ParseException("--shadow needs the name of a database");
    }
    if (has("shadow") && has("check")) {
      throw new ParseException("--shadow and --check cannot be given together");
    }
    if (values("for").size() > 1) {
      throw new ParseException("--for can be given only once");
    }
    if ((has("for") || toggled("resume").orElse(false)) && !has("e") && !has("f")) {
      throw new ParseException((has("for") ? "--for" : "--resume") + " needs -f or -e");
    }
    for (Option option : line.getOptions()) {
      if (option.hasOptionalArg() && !option.getValue("true").matches("(?i)true|false")) {
        throw new ParseException("--" + option.getLongOpt() + " takes true or false");
      }
    }
    printOptions = PrintOptions.of(this);
  }

  private static Options accepted() {
    Options all = listed();
    BeelineFlags.WITHOUT_EFFECT.forEach(all::addOption);
    return all;
  }

  private static Options listed() {
    Options listed = new Options().addOptions(OPTIONS);
    BeelineFlags.PRINTING.forEach(listed::addOption);
    return listed;
  }

  static String help() {
    StringBuilder help = new StringBuilder("usage: skep [flags] [-e SQL | -f FILE]\n");
    help.append("Without -e or -f, statements come from standard input.\n\n");
    for (Option option : listed().getOptions()) {
      StringJoiner names = new StringJoiner(", ");
      if (option.getOpt() != null) {
        names.add("-" + option.getOpt());
      }
      if (option.hasLongOpt()) {
        names.add("--" + option.getLongOpt());
      }
      String argument = option.hasArgName() ? " " + option.getArgName() : "";
      help.append(String.format("  %-29s %s%n", names + argument, option.getDescription()));
    }
    return help.toString();
  }

  PrintOptions printOptions() {
    return printOptions;
  }

  boolean has(String name) {
    return line.hasOption(name);
  }

  /** The flags that were given, as the help spells them. */
  List<String> given() {
    return Stream.of(line.getOptions())
        .map(option -> option.hasLongOpt() ? "--" + option.getLongOpt() : "-" + option.getOpt())
        .toList();
  }

  List<String> values(String name) {
    String[] values = line.getOptionValues(name);
    return values == null ? List.of() : List.of(values);
  }

  /** The last value given. */
  Optional<String> value(String name) {
    return values(name).stream().reduce((first, last) -> last);
  }

  /** A flag that Beeline spells {@code --name=true}; empty if it is not given. */
  Optional<Boolean> toggled(String name) {
    return has(name)
        ? Optional.of(Boolean.parseBoolean(value(name).orElse("true")))
        : Optional.empty();
  }

  /** The {@code key=value} arguments of a flag; a later one wins. */
  Map<String, String> pairs(String name) {
    Map<String, String> pairs = new LinkedHashMap<>();
    List<String> parts = values(name);
    for (int i = 0; i < parts.size(); i += 2) {
      pairs.put(parts.get(i), parts.get(i + 1));
    }
    return pairs;
  }

  static Option valued(
      @Nullable String letter, @Nullable String name, String argument, String description) {
    return Option.builder(letter).longOpt(name).hasArg().argName(argument).desc(description).get();
  }

  private static Option pair(@Nullable String letter, String name, String description) {
    Option option = valued(letter, name, "KEY=VALUE", description);
    option.setArgs(2);
    option.setValueSeparator('=');
    return option;
  }

  private static Option two(String name, String arguments, String description) {
    Option option = valued(null, name, arguments, description);
    option.setArgs(2);
    return option;
  }

  static Option toggle(@Nullable String letter, String name, String description) {
    return Option.builder(letter).longOpt(name).optionalArg(true).desc(description).get();
  }
}
