"""Patterns for the folded names of columns, in the languages that Garmin Connect and Strava write."""

DATE = r"date|datum|fecha|data|dato|paivamaara|tarih|tanggal|дата|日付|日期|날짜"
TITLE = r"title|titel|titre|titulo|titolo|tittel|tytul|otsikko|nazev|название|タイトル|标题|標題|제목"
DISTANCE = (
    r"distance|distanz|distancia|distans|distanse|distanza|afstand|dystans|matka|vzdalenost|strecke|entfernung|jarak"
    r"|расстояние|дистанция|距離|距离|거리"
)
TIME = r"time|zeit|duree|temps|tiempo|tempo|tid|tijd|czas|aika|cas|duration|время|タイム|时间|時間|시간"
ACTIVITY = r"a[ck]?t+i[vw]|aktyw|заняти|трениров|アクティビティ|活动|活動|활동"
_AVERAGE = r"\bavg|\baver|^o |durchschn|moy|\bmed|\bgem|genn?[oe]msn|\bgj|\bsr|snitt|keskim|prum|средн|平均|평균"
_PULSE = r"\bh[rfs]\b|\bfc\b|heart|herz|cardia|puls|hartslag|tetno|syke|\bst\b|пульс|чсс|心拍|心率|심박"
AVERAGE_PULSE = rf"(?=.*(?:{_AVERAGE}))(?=.*(?:{_PULSE}))"
STRIDE = (
    r"stride|schrittl|foulee|zancada|passada|longitud|stegl|skridtl|skrittl|staplengte|paslengte|lunghezza|dlugosc"
    r"|askelpit|delka kroku|длина шага|歩幅|ストライド|步长|步幅|보폭"
)
CADENCE = (
    r"[ck]ad[ae]n|schrittfreq|trittfreq|frekvens|frequentie|slagen|rytm|каденс|частота шаг|ピッチ|步频|步頻|케이던스"
)
