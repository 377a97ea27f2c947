package dev.skep.server.login;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.setting.Settings;
import dev.skep.session.service.LdapSettings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.naming.NamingException;
import javax.naming.ldap.LdapName;

/**
 * Checks a password by binding to a directory with it. The filters are asked about the very entry
 * that was bound, never about another of the same name.
 */
final class LdapPasswords implements Passwords {
  private final String urls;
  private final String domain;
  private final String searcher;
  private final String searcherPassword;
  private final DnPatterns patterns;
  private final LdapFilters filters;

  LdapPasswords(Settings settings) {
    urls = String.join(" ", settings.get(LdapSettings.URL).strip().split("\\s+"));
    domain = settings.get(LdapSettings.DOMAIN).strip().toLowerCase(Locale.ROOT);
    searcher = settings.get(LdapSettings.SEARCHER).strip();
    searcherPassword = StoredSecret.of(LdapSettings.SEARCHER_PASSWORD, settings);
    patterns = DnPatterns.of(LdapSettings.USER_PATTERNS, settings);
    filters = new LdapFilters(settings);
    if (!urls.matches("(?i)(ldaps?://\\S+ ?)++")) {
      throw ErrorCode.INVALID_SETTING.raise(
          urls, LdapSettings.URL.key(), "expected ldap://HOST:PORT or ldaps://HOST:PORT");
    } else if (searcher.isEmpty() != searcherPassword.isBlank()) {
      throw ErrorCode.INVALID_SETTING.raise(
          searcher,
          LdapSettings.SEARCHER.key(),
          "it and " + LdapSettings.SEARCHER_PASSWORD.key() + " go together");
    } else if ((filters.needEntry() || !searcher.isEmpty()) && patterns.bases().isEmpty()) {
      throw ErrorCode.INVALID_SETTING.raise(
          "", LdapSettings.BASE.key(), "it must say where to search for users");
    }
  }

  /** A directory ignores case, so one user must not get a second name by typing capitals. */
  @Override
  public String verify(String given, String password) {
    String lower = given.toLowerCase(Locale.ROOT);
    String user = lower.endsWith("@" + domain) ? lower.substring(0, lower.lastIndexOf('@')) : lower;
    try {
      if (!(searcher.isEmpty() ? bindDirectly(user, password) : searchAndBind(user, password))) {
        throw Passwords.wrong(user);
      }
      return user;
    } catch (NamingException e) {
      throw ErrorCode.LOGIN_REFUSED.raise("the server cannot ask its LDAP directory").causedBy(e);
    }
  }

  private boolean bindDirectly(String user, String password) throws NamingException {
    List<String> names = domain.isEmpty() ? patterns.filledWith(user) : List.of();
    for (String name : names) {
      Optional<LdapConnection> bound = LdapConnection.bind(urls, name, password);
      if (bound.isPresent()) {
        try (LdapConnection directory = bound.get()) {
          return filters.admit(user, new LdapName(name), directory);
        }
      }
    }
    return (names.isEmpty() || user.contains("@")) && bindByAccount(user, password);
  }

  /** Active Directory takes an account's name in place of a DN. */
  private boolean bindByAccount(String user, String password) throws NamingException {
    String account = domain.isEmpty() || user.contains("@") ? user : user + "@" + domain;
    Optional<LdapConnection> bound = LdapConnection.bind(urls, account, password);
    if (bound.isEmpty()) {
      return false;
    }
    try (LdapConnection directory = bound.get()) {
      return filters.needEntry() ? admitFound(user, password, directory) : filters.admitName(user);
    }
  }

  private boolean searchAndBind(String user, String password) throws NamingException {
    try (LdapConnection directory =
        LdapConnection.bind(urls, searcher, searcherPassword)
            .orElseThrow(() -> new NamingException("the directory refuses " + searcher))) {
      return admitFound(user, password, directory);
    }
  }

  private boolean admitFound(String user, String password, LdapConnection directory)
      throws NamingException {
    List<LdapName> found = find(user, directory);
    if (found.size() != 1) {
      return false;
    }
    Optional<LdapConnection> bound = LdapConnection.bind(urls, found.get(0).toString(), password);
    if (bound.isEmpty()) {
      return false;
    }
    bound.get().close();
    return filters.admit(user, found.get(0), directory);
  }

  private List<LdapName> find(String user, LdapConnection directory) throws NamingException {
    if (filters.searchForUsers()) {
      return filters.search(user, directory);
    }
    String filter =
        Stream.concat(
                patterns.attributes().stream(),
                Stream.of("uid", "sAMAccountName", "userPrincipalName"))
            .map(attribute -> "(" + attribute + "={0})")
            .collect(Collectors.joining("", "(|", ")"));
    // A group may have the name of a user.
    String people = "(|(objectClass=person)(objectClass=user)(objectClass=account))";
    return directory.find(patterns.bases(), "(&" + people + filter + ")", user);
  }
}
