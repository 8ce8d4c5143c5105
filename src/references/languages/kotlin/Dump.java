import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiComment;
import com.intellij.psi.PsiElement;
import com.intellij.psi.PsiErrorElement;
import com.intellij.psi.PsiWhiteSpace;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jetbrains.kotlin.cli.FrontendConfigurationKeysKt;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.KotlinCoreEnvironment;
import org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.KtAnonymousInitializer;
import org.jetbrains.kotlin.psi.KtClass;
import org.jetbrains.kotlin.psi.KtClassBody;
import org.jetbrains.kotlin.psi.KtClassOrObject;
import org.jetbrains.kotlin.psi.KtConstructor;
import org.jetbrains.kotlin.psi.KtDestructuringDeclarationEntry;
import org.jetbrains.kotlin.psi.KtEnumEntry;
import org.jetbrains.kotlin.psi.KtFile;
import org.jetbrains.kotlin.psi.KtFunction;
import org.jetbrains.kotlin.psi.KtNamedDeclaration;
import org.jetbrains.kotlin.psi.KtNamedFunction;
import org.jetbrains.kotlin.psi.KtObjectDeclaration;
import org.jetbrains.kotlin.psi.KtObjectLiteralExpression;
import org.jetbrains.kotlin.psi.KtParameter;
import org.jetbrains.kotlin.psi.KtPrimaryConstructor;
import org.jetbrains.kotlin.psi.KtProperty;
import org.jetbrains.kotlin.psi.KtPropertyAccessor;
import org.jetbrains.kotlin.psi.KtPsiFactory;
import org.jetbrains.kotlin.psi.KtScript;
import org.jetbrains.kotlin.psi.KtTypeAlias;
import org.jetbrains.kotlin.psi.KtTypeParameterListOwner;

/** Lists what the Kotlin compiler's parser says each file defines. The code is parsed, never compiled or run. */
final class Dump {
  public static void main(String[] arguments) throws IOException {
    CompilerConfiguration configuration = new CompilerConfiguration();
    FrontendConfigurationKeysKt.setExtensionsStorage(configuration, new CompilerPluginRegistrar.ExtensionStorage());
    KotlinCoreEnvironment environment =
        KotlinCoreEnvironment.createForProduction(
            Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    KtPsiFactory factory = new KtPsiFactory(environment.getProject(), false);
    Listing.serve(
        (path, listing) -> {
          // The extension decides whether statements may stand at the top level. Any other than .kt is taken for a script's.
          String name = path.toString().endsWith(".kt") ? "file.kt" : "file.kts";
          visit(factory.createFile(name, listing.source), Listing.Place.TOP, listing);
        });
    // The compiler's own threads would keep the process alive.
    System.exit(0);
  }

  private static void visit(PsiElement element, Listing.Place place, Listing listing) {
    if (element instanceof PsiErrorElement error) listing.reject(error.getTextOffset(), error.getErrorDescription());
    Listing.Place inside = place;
    String kind = kindOf(element);
    if (kind != null && element instanceof KtTypeParameterListOwner declared && declared.getName() != null) {
      // Members of a companion without a name are called through the class, which is therefore their owner.
      if (declared.getNameIdentifier() != null && !declared.getName().isEmpty()) {
        listing.add(declared.getName(), kind, spanOf(declared), place, tags(declared, listing), signatureOf(declared, place));
        inside = place.inside(declared.getName());
        if (element instanceof KtObjectDeclaration object && object.isCompanion()) inside = inside.sharedWithOuter();
      }
    }
    if (element instanceof KtEnumEntry entry) addVariable(entry, "enum-member", place, listing);
    if (element instanceof KtProperty property) {
      PsiElement holder = property.getParent();
      if (holder instanceof KtClassBody) addVariable(property, "field", place, listing);
      if (holder instanceof KtFile || holder.getParent() instanceof KtScript) addVariable(property, "variable", place, listing);
    }
    if (element instanceof KtClass type) {
      for (KtParameter parameter : type.getPrimaryConstructorParameters()) {
        if (parameter.hasValOrVar()) addVariable(parameter, "field", inside, listing);
        else if (parameter.getName() != null) listing.addDebatable(parameter.getName(), "field", spanOf(parameter), inside);
      }
    }
    // Tools call a constructor by its keyword or by its class, and a companion with no name by its default one.
    if (element instanceof KtConstructor<?> constructor && constructor.getName() != null) {
      listing.addDebatable(constructor.getName(), "method", spanOf(element), place, "constructor");
    }
    if (element instanceof KtNamedDeclaration local && isLocalVariable(local) && local.getName() != null && !local.getName().equals("_")) {
      listing.addDebatable(local.getName(), "variable", spanOf(element), place.inCode());
    }
    if (element instanceof KtObjectDeclaration object && object.isCompanion() && object.getNameIdentifier() == null) {
      listing.addDebatable("Companion", "object", spanOf(element), place);
    }
    if (holdsCode(element)) inside = inside.inCode();
    for (PsiElement child = element.getFirstChild(); child != null; child = child.getNextSibling()) visit(child, inside, listing);
  }

  private static void addVariable(KtNamedDeclaration declared, String kind, Listing.Place place, Listing listing) {
    String name = declared.getName();
    if (name == null || name.isEmpty()) return;
    boolean extension = declared instanceof KtProperty property && property.getReceiverTypeReference() != null;
    var tags = Map.of("constructor parameter", declared instanceof KtParameter, "extension", extension, "in companion", isInCompanion(declared));
    listing.add(name, kind, spanOf(declared), place, tags, signatureOf(declared, place));
  }

  private static boolean isInCompanion(PsiElement member) {
    return member.getParent().getParent() instanceof KtObjectDeclaration holder && holder.isCompanion();
  }

  private static Listing.Signature signatureOf(KtNamedDeclaration declared, Listing.Place place) {
    List<String> parameters =
        declared instanceof KtNamedFunction function
            ? function.getValueParameters().stream().map(KtParameter::getName).toList()
            : null;
    return new Listing.Signature(parameters, place.local() || declared instanceof KtEnumEntry ? null : visibilityOf(declared));
  }

  private static String visibilityOf(KtNamedDeclaration declared) {
    for (var modifier : List.of(
        KtTokens.PUBLIC_KEYWORD, KtTokens.PROTECTED_KEYWORD, KtTokens.PRIVATE_KEYWORD, KtTokens.INTERNAL_KEYWORD)) {
      if (declared.hasModifier(modifier)) return modifier.getValue();
    }
    // An override has the visibility of what it overrides, which another file may hold.
    return declared.hasModifier(KtTokens.OVERRIDE_KEYWORD) ? null : "public";
  }

  // A declaration's own range takes in the comments around it, and an enum entry's the comma or semicolon after it.
  private static Listing.Span spanOf(PsiElement declared) {
    PsiElement first = declared.getFirstChild();
    while (!isCode(first) && first.getNextSibling() != null) first = first.getNextSibling();
    long end = endFrom(declared.getLastChild());
    // A property's accessors are declarations of their own.
    PsiElement accessor = PsiTreeUtil.getChildOfType(declared, KtPropertyAccessor.class);
    long otherEnd = accessor == null ? end : endFrom(accessor.getPrevSibling());
    return new Listing.Span(first.getTextRange().getStartOffset(), declared.getTextOffset(), end, otherEnd);
  }

  private static long endFrom(PsiElement last) {
    while (!isCode(last) && last.getPrevSibling() != null) last = last.getPrevSibling();
    return last.getTextRange().getEndOffset();
  }

  private static boolean isLocalVariable(KtNamedDeclaration declared) {
    return declared instanceof KtProperty property && property.isLocal()
        || declared instanceof KtParameter && !(declared.getParent().getParent() instanceof KtPrimaryConstructor)
        || declared instanceof KtDestructuringDeclarationEntry;
  }

  private static boolean isCode(PsiElement element) {
    var type = element.getNode().getElementType();
    boolean separates = type == KtTokens.COMMA || type == KtTokens.SEMICOLON;
    return !(element instanceof PsiComment || element instanceof PsiWhiteSpace || separates || element.getTextLength() == 0);
  }

  private static String kindOf(PsiElement element) {
    if (element instanceof KtEnumEntry) return null;
    if (element instanceof KtClass type) return type.isInterface() ? "interface" : "class";
    if (element instanceof KtObjectDeclaration) return "object";
    if (element instanceof KtTypeAlias) return "type";
    if (element instanceof KtNamedFunction) return element.getParent() instanceof KtClassBody ? "method" : "function";
    return null;
  }

  private static boolean holdsCode(PsiElement element) {
    return element instanceof KtFunction
        || element instanceof KtPropertyAccessor
        || element instanceof KtAnonymousInitializer
        || element instanceof KtObjectLiteralExpression
        || element instanceof KtEnumEntry;
  }

  private static Map<String, Boolean> tags(KtTypeParameterListOwner declared, Listing listing) {
    Map<String, Boolean> tags = new HashMap<>();
    for (var modifier : List.of(
        KtTokens.ABSTRACT_KEYWORD, KtTokens.ANNOTATION_KEYWORD, KtTokens.COMPANION_KEYWORD, KtTokens.DATA_KEYWORD,
        KtTokens.ENUM_KEYWORD, KtTokens.INLINE_KEYWORD, KtTokens.INTERNAL_KEYWORD, KtTokens.OPEN_KEYWORD,
        KtTokens.OPERATOR_KEYWORD, KtTokens.OVERRIDE_KEYWORD, KtTokens.PRIVATE_KEYWORD, KtTokens.PROTECTED_KEYWORD,
        KtTokens.SUSPEND_KEYWORD)) {
      tags.put(modifier.getValue(), declared.hasModifier(modifier));
    }
    tags.put("decorated", !declared.getAnnotationEntries().isEmpty());
    tags.put("generic", declared.getTypeParameterList() != null);
    tags.put("quoted name", declared.getNameIdentifier().getText().startsWith("`"));
    if (declared instanceof KtClassOrObject type) tags.put("no body", type.getBody() == null);
    if (declared instanceof KtNamedFunction function) {
      PsiElement parameters = function.getValueParameterList();
      int end = parameters == null ? 0 : parameters.getTextRange().getEndOffset();
      tags.put("multi-line signature", listing.line(end) > listing.line(function.getTextOffset()));
      tags.put("extension", function.getReceiverTypeReference() != null);
      tags.put("signature", !function.hasBody());
      tags.put("in companion", isInCompanion(function));
    }
    return tags;
  }
}
