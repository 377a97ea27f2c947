package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Setting;
import dev.skep.exec.setting.Settings;
import dev.skep.session.service.LdapSettings;
import java.util.List;
import java.util.stream.Stream;
import javax.naming.InvalidNameException;
import javax.naming.NamingException;
import javax.naming.ldap.LdapName;
import org.slf4j.LoggerFactory;

/** Which of a directory's users may log in. Every filter that is set must agree. */
final class LdapFilters {
  private final Settings settings;
  private final LdapName base;
  private final LdapName groupBase;
  private final DnPatterns groupPatterns;

  LdapFilters(Settings settings) {
    this.settings = settings;
    base = DnPatterns.parse(text(LdapSettings.BASE), LdapSettings.BASE);
    groupBase = DnPatterns.parse(text(LdapSettings.GROUP_BASE), LdapSettings.GROUP_BASE);
    groupPatterns = DnPatterns.of(LdapSettings.GROUP_PATTERNS, settings);
    require(LdapSettings.USER_SEARCH, LdapSettings.BASE);
    require(LdapSettings.QUERY, LdapSettings.BASE);
    require(LdapSettings.GROUP_SEARCH, LdapSettings.GROUP_BASE);
    require(LdapSettings.GROUP_BASE, LdapSettings.GROUP_SEARCH);
    if (!has(LdapSettings.BASE)) {
      require(LdapSettings.GROUPS, LdapSettings.GROUP_PATTERNS);
    }
    // Otherwise the one entry that it finds would answer to every name.
    if (searchForUsers() && !text(LdapSettings.USER_SEARCH).contains("{0}")) {
      throw ErrorCode.INVALID_SETTING.raise(
          text(LdapSettings.USER_SEARCH),
          LdapSettings.USER_SEARCH.key(),
          "it needs {0} for the user's name");
    }
  }

  /** Whether the name alone does not decide. */
  boolean needEntry() {
    return Stream.of(
            LdapSettings.USER_SEARCH,
            LdapSettings.GROUPS,
            LdapSettings.GROUP_SEARCH,
            LdapSettings.QUERY)
        .anyMatch(this::has);
  }

  boolean searchForUsers() {
    return has(LdapSettings.USER_SEARCH);
  }

  List<LdapName> search(String user, LdapConnection directory) throws NamingException {
    return directory.find(List.of(base), text(LdapSettings.USER_SEARCH), user);
  }

  boolean admitName(String user) {
    return !has(LdapSettings.USERS)
        || lists(LdapSettings.USERS, user)
        || refuse(user, LdapSettings.USERS);
  }

  boolean admit(String user, LdapName entry, LdapConnection directory) throws NamingException {
    if (searchForUsers() && !search(user, directory).contains(entry)) {
      return refuse(user, LdapSettings.USER_SEARCH);
    } else if (has(LdapSettings.GROUPS) && !isInListedGroup(user, entry, directory)) {
      return refuse(user, LdapSettings.GROUPS);
    } else if (has(LdapSettings.GROUP_SEARCH)
        && directory
            .find(List.of(groupBase), text(LdapSettings.GROUP_SEARCH), entry.toString(), user)
            .isEmpty()) {
      return refuse(user, LdapSettings.GROUP_SEARCH);
    } else if (has(LdapSettings.QUERY) && !isFoundByQuery(user, entry, directory)) {
      return refuse(user, LdapSettings.QUERY);
    }
    return admitName(user);
  }

  private boolean isInListedGroup(String user, LdapName entry, LdapConnection directory)
      throws NamingException {
    List<LdapName> groups;
    if (has(LdapSettings.GROUPS_ATTRIBUTE)) {
      groups =
          directory.read(entry, text(LdapSettings.GROUPS_ATTRIBUTE), "(objectClass=*)").stream()
              .filter(found -> found.name().equals(entry))
              .flatMap(found -> found.values().stream())
              .flatMap(LdapFilters::asName)
              .filter(group -> groupPatterns.bases().stream().anyMatch(group::startsWith))
              .toList();
    } else {
      String filter =
          "(&(objectClass={0})(|(%1$s={1})(%1$s={2})))"
              .formatted(text(LdapSettings.MEMBERS_ATTRIBUTE));
      groups =
          directory.find(
              groupPatterns.bases(),
              filter,
              text(LdapSettings.GROUP_CLASS),
              entry.toString(),
              user);
    }
    return groups.stream()
        .anyMatch(group -> lists(LdapSettings.GROUPS, DnPatterns.shortName(group)));
  }

  private boolean isFoundByQuery(String user, LdapName entry, LdapConnection directory)
      throws NamingException {
    String query = text(LdapSettings.QUERY);
    List<LdapConnection.Entry> found =
        directory.read(
            base, text(LdapSettings.MEMBERS_ATTRIBUTE), query.replace("%s", "{0}"), user);
    return (query.contains("%s") && found.size() == 1)
        || found.stream().anyMatch(one -> one.name().equals(entry))
        || found.stream()
            .flatMap(group -> group.values().stream())
            .anyMatch(
                member -> member.equalsIgnoreCase(user) || asName(member).anyMatch(entry::equals));
  }

  private static Stream<LdapName> asName(String value) {
    try {
      return Stream.of(new LdapName(value));
    } catch (InvalidNameException e) {
      return Stream.empty();
    }
  }

  /** The client is not told, for it would learn that the password was right. */
  private static boolean refuse(String user, Setting<String> filter) {
    LoggerFactory.getLogger(LdapFilters.class).warn("{} does not admit {}", filter.key(), user);
    return false;
  }

  private boolean lists(Setting<String> list, String name) {
    return Stream.of(text(list).split(",")).map(String::strip).anyMatch(name::equalsIgnoreCase);
  }

  private void require(Setting<String> setting, Setting<String> needed) {
    if (has(setting) && !has(needed)) {
      throw ErrorCode.INVALID_SETTING.raise(
          text(setting), setting.key(), "it needs " + needed.key());
    }
  }

  private boolean has(Setting<String> setting) {
    return !text(setting).isEmpty();
  }

  private String text(Setting<String> setting) {
    return settings.get(setting).strip();
  }
}
