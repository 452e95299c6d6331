#include "formats/gguf/blocks/grids.h"

#include <string_view>

namespace netlens::gguf {
namespace {

// Each grid point is taken as one number, whose digits, lowest first, are the indices of its coordinates' levels. A
// grid's points ascend, so only the gaps between them are kept, as letters. A small letter skips 0 (a) to 25 (z)
// numbers and takes the next as a point. A capital only skips, 26 times 1 (A) to 26 (Z) numbers.

constexpr std::string_view kIq1Steps =
    "abbbbbcebdbefbbhebdbeebdbdafbbbaefdbdbdbbbagfbbhebdbeebdbeffedbbdbbccbbdbkbbhfffddaofffbaahbbhbddaabaabbbbbbbicb"
    "bbbaabndlbfbbbcadbffbdkbdbeebdbefdhebdbeebdbefbdeafhacfbdlbbbfebdbeebdbeffccebbbbeebdbjabdeafbfdbdbaclbbecfbbbbb"
    "bbdbdfdaaaaaabbdhhbfbpbbheebdbbbdbhfbbhfdbeabacdecaabbbaabdbbfdbcabaabbacdbdbbaabbbbbbbbaaeaaaababbaabbbaabbaaba"
    "abaabbfbaahaabbddbaabbbcaaacbabaafccbhdldhfbbbbdbbaabbbffbjnbbdbcgaabdbaabaaddhcabbddbiggbgbbbbbbddbffdcjbdbeebb"
    "bbeffccebdbeebbbbefbdfgadfbbbbaaheebffebbcebdbefdbffebbcebdbehbbfhaabdbbbfhfbdcclfffbdbdbacdbbjbcabbbbbbfebeffff"
    "eafebdhjbdbeebdbefbjebdbjbdbhcbdfjbdbfbbbfeebeaebdbjbdbefdbfebdbeebdbefdhldbbbbbbpdcddabbbdbaabbdbfbbbbaabaebbbb"
    "bdbbeaakfbbhfjbdddiejflcifbbbbaaeabbbbdbbbbeafcabdbbaabbddbbaabbabaaaacbaabdaabdbaabaebbbcceabbbbdbbbbcaababdbbd"
    "cddafbbhfcdegebdbdbbbffbbbffcacacabdbbdddbaaaabbbbacfbdbaadbbbppbbfbbddnjfbaabdbdbbdbdbdbaabfbhbfbcadbfbaabbaaaa"
    "bdaabbbaabbaaaaaaaabbaabdbfbaabbddbdfbdbbhbdbbaabdbiebbcadiafbaaaaccbbbbaabaaabaaaaabaaaabbfbbbaabcbadbaaaabbaaa"
    "aababbaabbaaaaaaabaaaaaaaaaabaaaaabbacaaabaaaacbaabbaaabaacbababaaaaaaaccaaaaaaaaaaaaabbacdbaaaabcdcbaaaeaabbdbd"
    "gebbbbaaaabbaagebbbbdfcabdbbaabffbaabbaaaaaaaabbaabccccbaaaafhcgdadabfbaccaaadbbbbgcbaabblhbbfhfdaabbbbbcmhfbbbd"
    "bfacbfcccabfacdecbfdbldbkadhaacmfdhoabacbdbbbbbbbbaabaabbhacbbaaaabbbdfbbbcabnaabbabaabcbaabgbabcabacbaaeefeeaab"
    "dbbbbaaabadbcbbddbaabcbcobffjbdbfffehebfdfbbbbacaadbaabbddcaeefbacldambdbdbbdacggcbfdbdbjbdbeeabbbfebdbeebdbefbb"
    "bffbdbbbaaaebbfcebbfebdbeebdbkbdfebdbeebdbmdlbgcdbbdndlfdbdfbbacbdbaabaeaabbbbbbbbbhndbffbdaadcabdcefgdfbdbeebdb"
    "bcfbdfcbbdbeebdbeaebbhfbbbbbbdbbjjbfebdbeebdbefbbmbdbeebdbefdaaffdbfbbhaefbbbffbbbbdbbbbbbbdeabaabdbhbfbbdbbbffb"
    "dfhbbbbbbhbfhbkcbbddbhdhbbaaaabaabhbfaabdfbdbbaabaabcccabbaabbaaaaaaaabbaabccbdaaaabaabbbbbbfdcbebfbacababfbeada"
    "caahbbfjbffddbbacdaifdbfhbbbbbbbaabbdbbbbbbaabdbacbbfbbdbdhiihbbbdbdlfbaambdbeebdbefbbbkbdbeebdbeccbbbaobccbbbbj"
    "ebcbmdbagddbefdbfebdbeebdbqffbfcabbbcaaafAbbbbbbhbdbfbaabfdbbaabdbbpfdcbchbccbaacblddabcbbdbdbjbdbkbbbkbdbeebdbe"
    "hdccfhddbdbkembdbjbdbkbbmbdbeebdb";

constexpr std::string_view kIq2XxsSteps =
    "abbbbbbfbdbbbffdbfbflhbfdnAdllbrAjzbfjbfbdljbflfbdlntbjxbrAdrfdbfldbfbvxxBdjBrbfjhrlfdnflrhjAvjAxfldltApAfAhnBpb"
    "frAbzdBpAtArbfvphbAxhAvbCbbfrnAnAbtCrxlAvDvAzbffdbffhdjbfrrAbhdxhxhjAdflAjpvjBhCdbfrdAxApdjBdAfrfdfbAjfxzAtBrCbb"
    "xBvAlApjfAfBhBhBzfrxAdAnBdAdAjdChbAtEdHfbftAbAbllBlBtbfdnrAjAfAhvtrAlCdCjBvflfAtvAnBfAxtjCjFxArEpAhvAdBvCrJdAv";

constexpr std::string_view kIq2XsSteps =
    "abbbbbbbbbbbbdbbbbbbbdbfbbbdbdbjbbbbbbbbbbfbbbdbffdbfrbbbdbfjbfdnhtbbbbbbbdbfbbbdbbdjbfrbbbdbfjbfjhAbbfndbAbxbbb"
    "bbbfdfbfflrhbbfrAbftrfArdjbbbbbbbdbfbbbdbfhbbfrbbbdbfjbfrlbnbbdrrAjbbbdbfjbdblfAbbfrBblvAvbfbpltvdAtBpApbbbbbbbf"
    "jbfrrjbfrfpAftAhxdbfpbBbAbjAflpBhdfbjvtnBflxlAldbtbbbbbbbdbfbbbbbbfdfbfrbbbdbfjbfrdphbfbnbBbbbbdbdbjbfrlpbflfArj"
    "hvfAtbfrdhhAhjtfpAfBzbbbdbffdbfrAbbfdnbAzAdAxbbfjhrjrhfAvfAnAfvhlphAhAbjbDfxbfrlhltbCxnAdpnBxrdArCjAzAxBlAhhAhbb"
    "bdbfhbbfrbvbbbbdrjfAlrAjbpfdbfbbnrptAdAttAlAbfpvjbvhCrAhfhjdbfrnpxtAbBvttdzffBlAlbArClAnAlBhAfAjbdbjhAtAtfAhdbdt"
    "AbrAjAnEnttjbdAvffBbbAtbAlp";

constexpr std::string_view kIq2SSteps =
    "abbbbbbbbbbbbdbbbbbbbdbbbbbbbdbfddbbbbbbbbdbfbbbdbbbbdbdbfbbfbfbbbdbfhbbbbbdndddhhbbbbbbbdbbbbbbbbbbbbbbbfbbbbdb"
    "dbfbbbbbbbbbdbdbbbbbbbdbfbbbdbfjbbbbdndbdbfjbfrbbbdbbbbddbbbbbbbbdbfdhnbbfbbbdhdbdbfjhrjbhdbjAhlbbbbbbbdbbdbbbdb"
    "bbbbbbdbbddbdbfbbbbbbbbbbbbdbbbbbbbdbfbbbdbpbdbdfbfdfbpbfrbbbdbbbbdbdbbbbbbbdbfbbbdbfjbbbbbbbdbfbbbdbfjbfrdbdbfj"
    "bfrzbbbbbdbdhbbbdbfjbxbbbdbfjbfpvjfrnAnbbbdbbbbddbbfbbhfhdnbbfbbfhbbfbfjbfrhldbdfxbpdbbbbdbdbfbbbdbfjbfrdbdbfjbf"
    "ndAbbfrpAldfbpbfzrbbfBfvlAblbtbbbbbbbbbbbdbbbbbbbbbbbfbfdbdbfbbbdbbbbbbfbbbbbbbdbfbbbdbfjbfbbbffdbdbfjbxbbbbbbbb"
    "bbbbdbbbbbbbdbfbbbdbfjbbbbbbbdbfbbbdbfhbbfrbbbdbfjbfrvfbdbbbbdbfbbbdbflfrbbbdbfjbfrnnbfrBbbbbdbbbbbbbdbbbbbbbdbf"
    "bbbdbpbbbbbbbdbfbbbdbfjbfrdbdbfjbfpbAbbbbbbbbdbfbbbdbfjbfrbbbdbfjbfrAbbfndBbbbbdbfjbfhjAbbfrBbpAptdbbdbbbdbfdbdb"
    "flfrbbbdbfjbfrpnfrnAfhdbdbfjbfrAbbfrhpnpBnpbfAntlzCfArhbbbdbdbdfbfbbbdhdfbpbdbbbbdbfbbbdbpbfpbddbbpbfAtbbbbbbbdh"
    "bbbdbfjbfrbbbdbfjbfrhtbfpbBbdfbpbfAlhbxvAzvblrhbdbbbbffbbbdbfjbfrdfbpbfhAlbfrAxdbbbdbfjbfrnnbfrApdhAfpAhbfndAzbA"
    "hdDbrdddhfbbfAlfAbvAhfldbAddbpdbfrAhnfpCxAzpAxAttAbbjbdAjt";

constexpr std::string_view kIq3XxsSteps =
    "abbebdabgiybdbebgdcbgklhbbegbgbdjfndfabkAisteklbdfspAywtdbunpbebgbebbkaxbggbAubebggAhfbnimpkdAiAndrslBynAfbgbebd"
    "ciAebbcbggAadahbgfabmamtgdArdAgnxtjAaBqbkwAbgbgbumefbnikbAabemuporBiosfflAaAeruAnutknbldBytoapfqAdAeAkkAgnuBycbn"
    "AxwwhfpwAenAfhAoAckdAihwCaArnAxpbnAcAfAdAkAjfBrAgAkAwAnnAxbbarpArjApAaevmnuAgpAebrBp";

constexpr std::string_view kIq3SSteps =
    "aaacbaaabbbadfebcbbbebgccaaabdadccdbdgmdefadbacccdcdfcbbbmchfdcbgbcfdbmbdckdbcffcfojblbdefdboekcbnqogbblbdemdtaa"
    "bdabbbabgcbnbcifabcbdegcfgbnfbjcbadffcjcjgccacffadeqfkbebmbgdbdugcfgboAmdcmbAabebgldqfhabbbabbbcbdabgbbcbmacbcbf"
    "cdccdcfgxccjbegbjdjcdbcdibebgfnkficgcdycgeimakmhbejAbdtdmbkezgbbbcgbbebcbjfhbbgebmpjdbjfjblygdebdaibdfnhfedgqfdm"
    "gbkejjmssAfbmbkAidffdccggpjebbgfeffdtbeedjeocflebebgdAibrkaylbjAgyqtxekkfyfdfndcclfebbegiAffijefmweaomelffcljlAj"
    "lsbBcAfbnBcbblbuppgAcvrfkefhleoBanoncytuAaAobBadciblblfpgkobAbcdfcgqyxcnvdfexAppAfwAm";

Grids::Points unpackGrid(std::string_view steps, int coordinates, const std::vector<std::uint64_t>& levels) {
    Grids::Points points;
    std::size_t next = 0;
    for (const char step : steps) {
        if (step < 'a') {
            next += 26 * (step - 'A' + 1);
            continue;
        }
        next += step - 'a';
        std::uint64_t& point = points.emplace_back();
        std::size_t digits = next++;
        for (int i = 0; i < coordinates; ++i, digits /= levels.size()) point |= levels[digits % levels.size()] << 8 * i;
    }
    return points;
}

} // namespace

const Grids& grids() {
    static const Grids unpacked{.iq1 = unpackGrid(kIq1Steps, 8, {0, 1, 2}),
                                .iq2Xxs = unpackGrid(kIq2XxsSteps, 8, {8, 25, 43}),
                                .iq2Xs = unpackGrid(kIq2XsSteps, 8, {8, 25, 43}),
                                .iq2S = unpackGrid(kIq2SSteps, 8, {8, 25, 43}),
                                .iq3Xxs = unpackGrid(kIq3XxsSteps, 4, {4, 12, 20, 28, 36, 44, 52, 62}),
                                .iq3S = unpackGrid(kIq3SSteps, 4, {1, 3, 5, 7, 9, 11, 13, 15})};
    return unpacked;
}

} // namespace netlens::gguf
