package dev.skep.server.login;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.naming.AuthenticationException;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.PartialResultException;
import javax.naming.directory.Attribute;
import javax.naming.directory.DirContext;
import javax.naming.directory.InitialDirContext;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapName;

/** A connection to a directory, bound as someone. */
final class LdapConnection implements AutoCloseable {
  /** Asks for no attribute. */
  private static final String NO_ATTRIBUTE = "1.1";

  /**
   * @param values those of the attribute that was asked for
   */
  record Entry(LdapName name, List<String> values) {}

  private final DirContext context;

  private LdapConnection(DirContext context) {
    this.context = context;
  }

  /** Empty if the directory does not take the name and password. */
  @SuppressWarnings("JdkObsolete") // JNDI takes no other map.
  static Optional<LdapConnection> bind(String urls, String principal, String password)
      throws NamingException {
    // LDAP takes an empty password for an anonymous bind, and lets it succeed.
    if (password.isBlank()) {
      return Optional.empty();
    }
    Map<String, String> environment =
        Map.ofEntries(
            Map.entry(Context.INITIAL_CONTEXT_FACTORY, "com.sun.jndi.ldap.LdapCtxFactory"),
            Map.entry(Context.PROVIDER_URL, urls),
            Map.entry(Context.SECURITY_AUTHENTICATION, "simple"),
            Map.entry(Context.SECURITY_PRINCIPAL, principal),
            Map.entry(Context.SECURITY_CREDENTIALS, password),
            Map.entry("com.sun.jndi.ldap.connect.timeout", "5000"),
            Map.entry("com.sun.jndi.ldap.read.timeout", "10000"));
    try {
      return Optional.of(new LdapConnection(new InitialDirContext(new Hashtable<>(environment))));
    } catch (AuthenticationException e) {
      return Optional.empty();
    }
  }

  /** The entries at or below the bases that match; JNDI escapes the arguments. */
  List<LdapName> find(List<LdapName> bases, String filter, Object... arguments)
      throws NamingException {
    List<LdapName> names = new ArrayList<>();
    for (LdapName base : bases) {
      read(base, NO_ATTRIBUTE, filter, arguments).forEach(entry -> names.add(entry.name()));
    }
    return names.stream().distinct().toList();
  }

  @SuppressWarnings("BanJNDI") // A search that returns attributes makes no objects of them.
  List<Entry> read(LdapName base, String attribute, String filter, Object... arguments)
      throws NamingException {
    SearchControls controls = new SearchControls();
    controls.setSearchScope(SearchControls.SUBTREE_SCOPE);
    controls.setReturningAttributes(new String[] {attribute});
    List<Entry> entries = new ArrayList<>();
    try {
      NamingEnumeration<SearchResult> results = context.search(base, filter, arguments, controls);
      while (results.hasMore()) {
        SearchResult result = results.next();
        Attribute found = result.getAttributes().get(attribute);
        List<?> values = found == null ? List.of() : Collections.list(found.getAll());
        entries.add(
            new Entry(
                new LdapName(result.getNameInNamespace()),
                values.stream().map(String::valueOf).toList()));
      }
      return entries;
    } catch (NameNotFoundException | PartialResultException e) {
      // Active Directory ends a search of its root with referrals, which are not followed.
      return entries;
    }
  }

  @Override
  public void close() throws NamingException {
    context.close();
  }
}
